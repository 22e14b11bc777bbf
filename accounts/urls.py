from allauth.account import views as allauth
from django.urls import include, path
from django.views.generic import RedirectView

from accounts import passkeys, views

urlpatterns = [
    path("", views.overview, name="account"),
    path("download/", views.download, name="account_download"),
    path("delete/", views.delete, name="account_delete"),
    path("reauthenticate/again/", views.sign_in_again, name="account_sign_in_again"),
    # These take the place of allauth's views at the same paths, so its names still find them.
    path("signup/", views.sending_mail(allauth.SignupView)),
    path("login/", views.sending_mail(allauth.LoginView)),
    path("login/code/", views.sending_mail(allauth.RequestLoginCodeView)),
    path("password/reset/", views.sending_mail(allauth.PasswordResetView)),
    path("email/", views.sending_mail(allauth.EmailView)),
    path("reauthenticate/code/", views.sending_mail(allauth.RequestReauthenticationCodeView)),
    path("2fa/", RedirectView.as_view(pattern_name="account")),
    path("2fa/webauthn/add/", passkeys.AddView.as_view()),
    path("", include("allauth.urls")),
]
