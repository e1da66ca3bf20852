"""How other apps take part in an account's life without `accounts` importing them."""

from django.dispatch import Signal

# guest, member. Sent in a transaction, just before the guest is deleted.
merging = Signal()

# user. Sent in a transaction, just before the account is deleted.
erasing = Signal()

# user. Each receiver returns a dict, which is merged into the user's download.
exporting = Signal()

# user. Sent after the commit of a sign-out, merge, password change, suspension or erasure.
# `user.pk` is still set when the row is gone.
access_revoked = Signal()
