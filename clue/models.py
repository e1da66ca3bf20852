from django.db import models


class KeyFingerprint(models.Model):
    """One row: which keys this database's sign-ins and push subscriptions were made with."""

    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.digest
