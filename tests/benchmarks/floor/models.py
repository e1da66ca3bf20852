# ruff: noqa: DJ008  (Nothing prints these.)
from django.db import models


class Board(models.Model):
    pass


class Entry(models.Model):
    board = models.ForeignKey(Board, models.CASCADE)
