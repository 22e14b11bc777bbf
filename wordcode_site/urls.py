from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from wordcode_site import errors
from wordcode_site.operating import access
from wordcode_site.operating.status.views import status
from wordcode_site.serving import robots

urlpatterns = [
    path("", include("games.urls")),
    path("robots.txt", robots.rules),
    re_path(r"^i/(?P<token>.*)$", access.accept_invitation, name="invitation"),
    path("accounts/", include("accounts.urls")),
    # The admin's own forms for passwords have neither rate limits nor a second step.
    path("admin/login/", secure_admin_login(admin.site.login)),
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/status/", admin.site.admin_view(status), name="status"),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.too_many
handler500 = errors.server_error
