from django.utils.http import url_has_allowed_host_and_scheme


def is_local(url: str) -> bool:
    """Whether a `next` address is a path on this site."""
    return url.startswith("/") and url_has_allowed_host_and_scheme(url, None)
