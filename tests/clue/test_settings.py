import runpy
import sys
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.environment import clean_environment
from tests.support.server import run_clue

PRODUCTION = {
    "DATABASE_URL": "postgres://clue@127.0.0.1:1/clue",
    "REDIS_URL": "redis://127.0.0.1:1/0",
    "CLUE_PUBLIC_URL": "https://clue.example.com",
    "CLUE_TRUSTED_PROXIES": "127.0.0.1",
}


@pytest.fixture
def load(tmp_path):
    """Reads the settings afresh, from the given environment."""

    def load(**variables):
        environment = clean_environment(**{"CLUE_DATA_DIR": tmp_path} | variables)
        with mock.patch.dict("os.environ", environment, clear=True), mock.patch.dict(sys.modules):
            for name in [name for name in sys.modules if name.startswith("clue.settings.")]:
                del sys.modules[name]
            return runpy.run_module("clue.settings.__init__")

    return load


def test_the_defaults_are_embedded_and_safe(load):
    settings = load()
    assert (settings["CLUE_EMBEDDED"], settings["DEBUG"]) == (True, False)
    assert settings["CLUE_TRUSTED_PROXIES"] == []
    assert "synchronous=FULL" in settings["DATABASES"]["default"]["OPTIONS"]["init_command"]


def test_the_secret_key_is_made_once_for_each_data_folder(load, tmp_path):
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"]
    assert load()["SECRET_KEY"] != load(CLUE_DATA_DIR=tmp_path / "other")["SECRET_KEY"]


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Clue.Example.com:443/ ", "https://clue.example.com"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://büro.example", "https://xn--bro-hoa.example"),
    ],
)
def test_the_public_url_is_spelled_as_browsers_spell_it(load, given, origin):
    assert load(CLUE_PUBLIC_URL=given)["CLUE_PUBLIC_URL"] == origin


def test_a_mail_servers_password_may_hold_punctuation(load):
    settings = load(EMAIL_URL="smtp+tls://me:p%40ss@127.0.0.1:587")
    assert (settings["EMAIL_HOST_PASSWORD"], settings["EMAIL_USE_TLS"]) == ("p@ss", True)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CLUE_BOT_PACE", "slow"),
        ("CLUE_BOT_PACE", "-1"),
        ("CLUE_BOT_PACE", "nan"),
        ("CLUE_DEBUG", "1"),
        ("DEFAULT_FROM_EMAIL", "Clue, the game <clue@example.com>"),
        ("CLUE_PUBLIC_URL", ""),
        ("CLUE_PUBLIC_URL", "clue.example.com"),
        ("CLUE_PUBLIC_URL", "https://example.com/clue"),
        ("CLUE_PUBLIC_URL", "https://example.com:port"),
        ("CLUE_TRUSTED_PROXIES", ""),
        ("CLUE_TRUSTED_PROXIES", "caddy"),
        ("DATABASE_URL", ""),
        ("DATABASE_URL", "sqlite:///clue.db"),
        ("DATABASE_URL", "postgres://host:port/clue"),
        ("EMAIL_URL", "mail.example.com"),
        ("REDIS_URL", ""),
        ("REDIS_URL", "localhost:6379"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_by_name(load, name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        load(**PRODUCTION | {name: value})


def test_an_unwritable_data_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = run_clue("serve", HOST="127.0.0.1", CLUE_DATA_DIR=tmp_path / "file" / "data")
    [line] = result.stderr.splitlines()
    assert (result.returncode, "CLUE_DATA_DIR" in line) == (1, True)


def test_production_passes_djangos_deployment_checks(tmp_path):
    result = run_clue(
        "check", "--deploy", "--fail-level", "WARNING", CLUE_DATA_DIR=tmp_path, **PRODUCTION
    )
    assert result.returncode == 0, result.stderr


def test_a_database_that_does_not_answer_gets_one_line(tmp_path):
    [line] = run_clue("web", CLUE_DATA_DIR=tmp_path, **PRODUCTION).stderr.splitlines()
    assert "Cannot use PostgreSQL at DATABASE_URL" in line


def test_migrate_says_in_one_line_why_it_cannot_reach_the_database(tmp_path):
    [line] = run_clue("migrate", CLUE_DATA_DIR=tmp_path, **PRODUCTION).stderr.splitlines()
    assert "Cannot use PostgreSQL at DATABASE_URL" in line
