"""A contract for import-linter, which has none that allows only the standard library."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    package = fields.StringField()

    def check(self, graph, verbose):
        modules = {self.package, *graph.find_descendants(self.package)}
        breaches = sorted(
            f"{module} -> {imported}"
            for module in modules
            for imported in graph.find_modules_directly_imported_by(module) - modules
            if imported not in sys.stdlib_module_names
        )
        return ContractCheck(kept=not breaches, metadata={"breaches": breaches})

    def render_broken_contract(self, check):
        for breach in check.metadata["breaches"]:
            output.print_error(breach)
