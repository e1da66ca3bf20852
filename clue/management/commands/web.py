from typing import Any

from clue.management.web_command import WebCommand
from clue.preflight import require_production


class Command(WebCommand):
    help = "Production: run one Daphne process."
    default_host = "127.0.0.1"

    def handle(self, *args: Any, **options: Any) -> None:
        require_production()
        server = self.listen(options)
        from clue.asgi import application

        def announce() -> None:
            self.stdout.write(f"Listening on {options['host']}, port {server.port}.")
            self.stdout.flush()

        server.serve(application, announce)
        self.leave()
