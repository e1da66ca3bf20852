"""Importing this lets a URL pattern say `<code:code>`."""

from django.urls import register_converter

from games.codes import LENGTH


class CodeConverter:
    regex = f"[A-Za-z]{{{LENGTH}}}"

    def to_python(self, value: str) -> str:
        return value.upper()

    def to_url(self, value: str) -> str:
        return value


register_converter(CodeConverter, "code")
