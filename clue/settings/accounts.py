"""Guests, members and django-allauth."""

import math

from .environment import number

# Multiplies the count of every limit, for big sites and load tests.
CLUE_LIMIT_FACTOR = number("CLUE_LIMIT_FACTOR", 1, least=1, most=1_000_000)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

# A guest's cookie is their only key, and a move must commit while Redis is down.
SESSION_ENGINE = "django.contrib.sessions.backends.db"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "accounts.forms.LoginForm", "signup": "accounts.forms.SignupForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Phones get passed round a table, and whoever sets the address can reset the password.
ACCOUNT_REAUTHENTICATION_REQUIRED = True

# Those by address leave room for a dozen people who each get it wrong a few times.
_RATES = {
    "signup": {"m/ip": 60, "h/ip": 300},
    "login": {"m/ip": 120},
    "login_failed": {"m/ip": 60, "5m/key": 5},
    "reset_password": {"m/ip": 30, "15m/key": 3},
    "reset_password_from_key": {"m/ip": 60},
    "change_password": {"m/user": 5},
    "reauthenticate": {"m/user": 10},
    "manage_email": {"h/user": 20},
}
ACCOUNT_RATE_LIMITS = {
    action: ",".join(f"{math.ceil(n * CLUE_LIMIT_FACTOR)}/{per}" for per, n in rates.items())
    for action, rates in _RATES.items()
}
