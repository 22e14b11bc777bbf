import secrets

from django import template
from django.conf import settings
from django.forms import BoundField
from django.http import HttpRequest
from django.utils.html import format_html

from accounts import addresses, passkeys, wording
from accounts.models import User

register = template.Library()


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)


@register.simple_tag
def offers_mail() -> bool:
    return bool(settings.OFFERS_MAIL)


@register.simple_tag
def form_id() -> str:
    """With this field, a form that is sent twice acts once: see `resent_forms`."""
    return format_html('<input type="hidden" name="form_id" value="{}">', secrets.token_hex(16))


@register.filter
def awaits_proof(address: str) -> bool:
    """Whether an account is in use under this address, which mail could prove and has not."""
    user = User.objects.filter(email=address.lower()).first() if settings.SENDS_MAIL else None
    return user is not None and addresses.is_in_use(user) and not addresses.is_proved(user)


@register.filter
def has_admin_rights(address: str) -> bool:
    return any(map(addresses.has_admin_rights, User.objects.filter(email=address.lower())))


@register.filter
def passkeys_work(request: HttpRequest) -> bool:
    return passkeys.work_at(request)


@register.filter
def on_localhost(request: HttpRequest) -> str:
    return passkeys.localhost_address(request)


@register.filter
def label(field: BoundField) -> str:
    is_new = field.name == "password1" and "oldpassword" in field.form.fields
    return str(wording.NEW_PASSWORD if is_new else wording.LABELS[field.name])


@register.filter
def control(field: BoundField) -> str:
    """Without allauth's placeholder, which repeats its label."""
    return field.as_widget(attrs={"placeholder": False})
