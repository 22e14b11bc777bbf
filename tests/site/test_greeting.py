from django.core.mail import send_mail

from tests.accounts.people import MailServer, configure


def test_mail_names_the_site_and_never_the_machine(settings):
    class Strict(MailServer):
        async def handle_DATA(self, server, session, envelope):
            self.greeted_as = session.host_name
            return await super().handle_DATA(server, session, envelope)

    server = Strict()
    configure(settings, EMAIL_URL=server.url, SITE_URL="http://wörter.example")
    server.start()
    try:
        send_mail("Subject", "Text", None, ["ada@example.org"])
    finally:
        server.stop()
    assert server.greeted_as == "xn--wrter-jua.example"
    assert server.inbox[0]["Message-ID"].endswith("@xn--wrter-jua.example>")
