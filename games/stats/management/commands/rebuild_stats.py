from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from games.stats import recording


class Command(BaseCommand):
    help = "Work out every result and rating again from the games' logs."

    def handle(self, *args: Any, **options: Any) -> None:
        games = recording.started_games()
        with tqdm(total=len(games), unit=" games", disable=None, leave=False) as progress:
            for done in recording.rebuild(games):
                progress.update(done)
        self.stdout.write(f"Rebuilt the stats of {len(games):,} games.")
