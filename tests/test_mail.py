import socket
import ssl
from datetime import UTC, datetime

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from pbp_assistant.mail import Letter, MailError, Smtp
from tests.club import Inbox

LETTER = Letter(
    "dj@club.test", "Íñigo\r\nBcc: x@y.z =?utf-8?q?=0A?=", "Señal\n.\nfin", "<p>Señal</p>", datetime.now(UTC)
)
pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture
def authority(tmp_path, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return authority


def secure_inbox(authority, security):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)

    def authenticator(server, session, envelope, mechanism, login):
        return AuthResult(success=(login.login, login.password) == (b"bot", b"s3cret"), handled=False)

    if security == "tls":
        return Inbox(ssl_context=context, authenticator=authenticator, auth_require_tls=False)
    return Inbox(tls_context=context, require_starttls=True, authenticator=authenticator, auth_required=True)


def smtp(port, security, password="s3cret", **options):
    return Smtp("127.0.0.1", port, security, "bot@club.test", "bot", password, **options)


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_a_letter_arrives_as_text_and_html_with_its_subject_as_text(authority, security):
    with secure_inbox(authority, security) as inbox:
        smtp(inbox.port, security).send(LETTER)
    [letter] = inbox.letters
    assert letter["Subject"] == "Íñigo Bcc: x@y.z = ?utf-8?q?=0A?="
    assert letter["Bcc"] is None
    assert inbox.texts() == ["Señal\n.\nfin\n"]
    assert "<p>Señal</p>" in letter.get_body("html").get_content()


def test_a_refused_login_is_named_without_the_password(authority):
    with secure_inbox(authority, "starttls") as inbox, pytest.raises(MailError, match="refused the login") as error:
        smtp(inbox.port, "starttls", "wr0ng").send(LETTER)
    assert "wr0ng" not in str(error.value)


def test_an_untrusted_certificate_gets_no_password(authority):
    with secure_inbox(trustme.CA(), "starttls") as inbox, pytest.raises(MailError, match="certificate"):
        smtp(inbox.port, "starttls").send(LETTER)


def test_a_server_without_starttls_gets_no_password():
    with Inbox() as inbox, pytest.raises(MailError, match="STARTTLS"):
        smtp(inbox.port, "starttls").send(LETTER)


def test_a_silent_server_times_out():
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(MailError, match="timed out"):
        smtp(silent.getsockname()[1], "none", timeout=0.2).send(LETTER)
