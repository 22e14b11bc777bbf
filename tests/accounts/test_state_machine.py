"""Nobody may reach an account through an address that is not, or is no longer, its proved one.

Two people with three browsers each use, and try, each other's addresses. Each can read only their
own mailboxes. Mail is switched on part-way. A fault takes five or more steps that fit together, so
the seeded generator knows what each browser can do next, and finishes it at once or much later.
"""

import random
from dataclasses import dataclass
from itertools import count
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import auth
from django.core import mail
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from tests.accounts import people
from tests.accounts.people import ADDRESS_CODE, SIGN_IN_CODE, app_code, code_in, link_in
from tests.accounts.stand_ins import Profile
from tests.repeats import more_when_full

OWNER = {f"{person}{n}@example.org": person for person in ("ada", "bob") for n in (1, 2)}
SECOND_STEP = "/accounts/2fa/authenticate/"
NO_ADDRESS = "no address"
STEPS = 60


def password_of(person):
    return f"a phrase that only {person} knows"


class Browser(Client):
    def __init__(self, person):
        super().__init__()
        self.person = person
        self.letter = None  # The last mail that this browser asked for.
        self.at_second_step = None

    @property
    def user(self):
        user = auth.get_user(SimpleNamespace(session=self.session))
        return user if user.is_authenticated else None


@dataclass
class Letter:
    number: int
    to: str
    text: str
    page: str | None  # Where its code is typed. A reset link has none.
    account: int
    printed: bool
    dead: bool = False


class World:
    def __init__(self, seed, providers):
        self.random = random.Random(seed)
        self.providers = providers
        self.browsers = [Browser(person) for person in ("ada", "bob") for _ in range(3)]
        self.numbers = count()
        self.holder = {}  # Whose each account is: its maker's, then its prover's.
        self.address = {}
        self.used = set()  # The accounts that anyone has signed in to.
        self.proved = set()  # Pairs of an account and an address.
        self.made_by = {}  # Whose each app key and each provider's profile is.
        self.log = []

    # What people do

    def step(self):
        browser = self.random.choice(self.browsers)
        if not self.next_step(browser):
            if browser.user:
                weights = {self.change_address: 6, self.add_app: 2, self.connect: 1, self.leave: 3}
            elif browser.person not in self.holder.values():
                weights = {self.sign_up: 4, self.by_provider: 1, self.ask_for_code: 2}
            else:
                weights = {self.by_password: 6, self.ask_for_code: 8, self.ask_for_link: 1}
                weights |= {self.sign_up: 1, self.by_provider: 2}
            self.do(self.random.choices(list(weights), list(weights.values()))[0], browser)
        while (action := self.next_step(browser)) and self.random.random() < 0.6:
            self.do(action, browser)

    def next_step(self, browser):
        if browser.at_second_step:
            return self.pass_second_step
        return self.use_letter if self.can_read(browser) else None

    def do(self, action, browser):
        self.log.append(f"{browser.person} {self.browsers.index(browser)}: {action.__name__}")
        action(browser)
        self.note_changes(browser)
        self.check()

    def any_address(self, browser):
        """Mostly that of an account which is the person's, or has their address."""
        near = [
            a for pk, a in self.address.items() if browser.person in (self.holder[pk], OWNER[a])
        ]
        own = [address for address, owner in OWNER.items() if owner == browser.person]
        address = self.random.choice([*OWNER, *own * 2, *near * 12])
        self.log[-1] += f" {address}"
        return address

    def send(self, browser, request, *, address=NO_ADDRESS):
        """Makes a request, and keeps any letter that it brings."""
        mail.outbox.clear()
        response = request()
        trail = [url for url, _ in getattr(response, "redirect_chain", [])]
        page = response.get("Location") or (trail[-1] if trail else None)
        browser.at_second_step = address if page == SECOND_STEP else None
        for each in mail.outbox:
            has_code = page in (ADDRESS_CODE, SIGN_IN_CODE) and "http" not in each.body
            if has_code or "/reset/key/" in each.body:
                account = (
                    browser.user or User.objects.filter(emailaddress__email=each.to[0]).first()
                )
                browser.letter = Letter(
                    next(self.numbers),
                    each.to[0],
                    each.body,
                    page if has_code else None,
                    account.pk,
                    printed=not settings.SENDS_MAIL,
                )

    def begin(self, browser, path, field, **fields):
        address = self.any_address(browser)
        if not browser.user:
            self.leave(browser)
        self.send(browser, lambda: browser.post(path, {field: address, **fields}), address=address)

    def leave(self, browser):
        browser.post("/accounts/logout/")
        browser.letter = browser.at_second_step = None

    def sign_up(self, browser):
        self.begin(browser, "/accounts/signup/", "email", password1=password_of(browser.person))

    def by_password(self, browser):
        self.begin(browser, "/accounts/login/", "login", password=password_of(browser.person))

    def ask_for_code(self, browser):
        self.begin(browser, "/accounts/login/code/", "email")

    def ask_for_link(self, browser):
        self.begin(browser, "/accounts/password/reset/", "email")

    def change_address(self, browser):
        own = [address for address, owner in OWNER.items() if owner == browser.person]
        others = [address for address in [*OWNER, *own * 3] if address != browser.user.email]
        change = {"action_add": "", "email": self.random.choice(others)}
        self.log[-1] += f" {change['email']}"
        self.send(browser, lambda: browser.post("/accounts/email/", change))

    def add_app(self, browser):
        if browser.get("/accounts/2fa/totp/activate/").status_code == 200:
            self.made_by[people.add_app(browser)] = browser.person

    def visit_provider(self, browser, process):
        """A profile may list any address, but has verified only its owner's."""
        name = self.random.choice(["github", "google"])
        listed = self.random.sample(list(OWNER), 2 if name == "github" else 1)
        profile = Profile(
            self.browsers.index(browser), {a: OWNER[a] == browser.person for a in listed}
        )
        self.made_by[str(profile.id)] = browser.person
        self.log[-1] += f" {name} {profile}"
        self.send(browser, lambda: self.providers.visit(browser, name, profile, process))

    def connect(self, browser):
        self.visit_provider(browser, "connect")

    def by_provider(self, browser):
        self.leave(browser)
        self.visit_provider(browser, "login")

    def can_read(self, browser):
        """Whoever runs the site hands a printed mail only to the account's holder."""
        if not (letter := browser.letter):
            return False
        return browser.person == (
            self.holder[letter.account] if letter.printed else OWNER[letter.to]
        )

    def use_letter(self, browser):
        letter, browser.letter = browser.letter, None
        before = browser.user, self.addresses()
        came_by_credential = browser.user or (
            letter.page == ADDRESS_CODE and User.objects.get(pk=letter.account).last_login
        )
        credentials = self.credentials(letter.account)
        if letter.page:
            page, fields = letter.page, {"code": code_in(letter.text)}
        else:
            link = link_in(letter.text)
            page = browser.get(link).get("Location", link)
            fields = {"password1": password_of(browser.person)}
        # A reset link leaves the visitor with the password, whatever becomes of the address.
        address = letter.to if letter.page else NO_ADDRESS
        self.send(browser, lambda: browser.post(page, fields), address=address)
        had_effect = before != (browser.user, self.addresses()) or browser.at_second_step
        assert not (letter.dead and (had_effect or browser.letter)), "a dead code worked"
        if came_by_credential:
            assert self.credentials(letter.account) == credentials, "an honest user lost a way in"
        if had_effect and letter.page:
            for other in self.letters(letter.account):
                other.dead |= bool(other.page) and other.number < letter.number

    def pass_second_step(self, browser):
        address, browser.at_second_step = browser.at_second_step, None
        for key in [key for key, person in self.made_by.items() if person == browser.person]:
            if len(key) > 1 and not browser.user:
                cache.clear()  # Or the app's code would count as used.
                browser.post(SECOND_STEP, {"code": app_code(key)})
        if browser.user:
            assert address in (browser.user.email, NO_ADDRESS), "a former address signed in"

    # What must hold

    def addresses(self):
        return set(EmailAddress.objects.values_list("user", "email", "verified"))

    def letters(self, account):
        return [b.letter for b in self.browsers if b.letter and b.letter.account == account]

    def credentials(self, account):
        """Each way into the account, with the person whose it is."""
        user = User.objects.get(pk=account)
        apps = Authenticator.objects.filter(user=user, type="totp")
        secrets = [app.data["secret"] for app in apps]
        secrets += SocialAccount.objects.filter(user=user).values_list("uid", flat=True)
        return {(secret, self.made_by[secret]) for secret in secrets} | {
            ("password", person)
            for person in ("ada", "bob")
            if user.check_password(password_of(person))
        }

    def forget_unfinished_sign_ups(self):
        """One gives way to an account that takes its address."""
        self.used |= set(User.objects.exclude(last_login=None).values_list("pk", flat=True))
        for account in set(self.address) - set(User.objects.values_list("pk", flat=True)):
            assert account not in self.used, "an account in use was deleted"
            del self.address[account], self.holder[account]
            for browser in self.browsers:
                if browser.letter and browser.letter.account == account:
                    browser.letter = None

    def note_changes(self, browser):
        self.forget_unfinished_sign_ups()
        for account, address in User.objects.values_list("pk", "email"):
            self.holder.setdefault(account, browser.person)
            if self.address.setdefault(account, address) != address:
                self.address[account] = address
                for letter in self.letters(account):
                    letter.dead |= bool(letter.page)
        proved = {(account, address) for account, address, verified in self.addresses() if verified}
        for account, address in proved - self.proved:
            assert OWNER[address] == browser.person, "an address was proved by somebody else"
            self.holder[account] = browser.person
        self.proved = proved

    def check(self):
        stored = {(account, address) for account, address, _ in self.addresses()}
        assert stored == set(self.address.items()), "an account has a second address"
        for account, holder in self.holder.items():
            assert {p for _, p in self.credentials(account)} <= {holder}, "another has a way in"
        for browser in self.browsers:
            if user := browser.user:
                assert self.holder[user.pk] == browser.person, "another is signed in"


@pytest.mark.parametrize("seed", more_when_full(range(6)))
def test_only_its_one_proved_address_opens_an_account(providers, settings, seed):
    settings.ACCOUNT_RATE_LIMITS = False
    world = World(seed, providers)
    switch_at = world.random.randrange(STEPS // 2)
    try:
        for step in range(STEPS):
            if step == switch_at:
                world.log.append("Mail is switched on.")
                people.switch_mail_on(settings)
            world.step()
    finally:
        print(*world.log, sep="\n")
