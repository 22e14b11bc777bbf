from allauth.account import views as allauth
from django.urls import include, path
from django.views.generic import RedirectView

from accounts import codes, passkeys, second_step, views
from accounts.views import if_mail_is_offered

urlpatterns = [
    path("", views.overview, name="account"),
    path("download/", views.download, name="account_download"),
    path("delete/", views.delete, name="account_delete"),
    path("reauthenticate/again/", views.sign_in_again, name="account_sign_in_again"),
    # These take the place of allauth's views at the same paths, so its names still find them.
    path("signup/", views.sending_mail(allauth.SignupView)),
    path("login/", views.sending_mail(allauth.LoginView)),
    path("login/code/", if_mail_is_offered(views.sending_mail(allauth.RequestLoginCodeView))),
    path("password/reset/", if_mail_is_offered(views.sending_mail(allauth.PasswordResetView))),
    path("password/reset/done/", if_mail_is_offered(allauth.password_reset_done)),
    path("email/", views.sending_mail(allauth.EmailView)),
    path("reauthenticate/code/", views.sending_mail(allauth.RequestReauthenticationCodeView)),
    path("login/code/confirm/", if_mail_is_offered(codes.SignInView.as_view())),
    path("confirm-email/", codes.confirm_address),
    path("reauthenticate/code/confirm/", codes.ReauthenticateView.as_view()),
    path("2fa/", RedirectView.as_view(pattern_name="account")),
    path("2fa/authenticate/", second_step.AuthenticateView.as_view()),
    path("2fa/totp/deactivate/", second_step.DeactivateView.as_view()),
    path("2fa/webauthn/add/", passkeys.AddView.as_view()),
    path("2fa/webauthn/login/", passkeys.LoginView.as_view()),
    path("", include("allauth.urls")),
]
