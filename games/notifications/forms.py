from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms

from games.notifications.push import is_known_service


class SubscriptionForm(forms.Form):
    """What a browser's `PushSubscription` holds."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"^[A-Za-z0-9_-]{87}=?\Z")  # 65 bytes.
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?\Z")  # 16 bytes.

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not is_known_service(endpoint):
            raise forms.ValidationError("This site does not know your browser's push service.")
        return endpoint

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), urlsafe_b64decode(key + "="))
        except ValueError:
            raise forms.ValidationError("This is not a P-256 public key.") from None
        return key
