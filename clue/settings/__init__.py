"""One topic a file. docs/configuration.md lists the environment variables that they read."""

from .accounts import *
from .apps import *
from .database import *
from .environment import *
from .game import *
from .logs import *
from .mail import *
from .messaging import *
from .security import *
from .web import *
