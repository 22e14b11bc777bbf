from django import template
from django.conf import settings
from django.http import HttpRequest

from accounts import passkeys

register = template.Library()


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)


@register.filter
def passkeys_work(request: HttpRequest) -> bool:
    return passkeys.work_at(request)


@register.filter
def on_localhost(request: HttpRequest) -> str:
    return passkeys.localhost_address(request)
