"""Sending mail by SMTP."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from email.message import EmailMessage
from email.utils import format_datetime, formataddr
from hashlib import sha256
from typing import Literal, Protocol

from pbp_assistant.errors import PbpError

Security = Literal["starttls", "tls", "none"]
USUAL_PORTS = {"starttls": 587, "tls": 465, "none": 25}


class MailError(PbpError):
    pass


@dataclass(frozen=True, slots=True)
class Letter:
    to: str
    subject: str
    text: str
    html: str
    date: datetime


class Mailer(Protocol):
    def send(self, letter: Letter) -> None: ...


@dataclass(frozen=True)
class Smtp:
    host: str
    port: int
    security: Security
    sender: str
    username: str | None = None
    password: str = field(default="", repr=False)
    timeout: float = 30

    def send(self, letter: Letter) -> None:
        message = EmailMessage()
        message["From"] = formataddr(("pbp-assistant", self.sender))
        message["To"] = letter.to
        # "=?" would start an encoded word, which could decode to anything.
        message["Subject"] = " ".join(letter.subject.split()).replace("=?", "= ?")
        message["Date"] = format_datetime(letter.date)
        message["Auto-Submitted"] = "auto-generated"
        # The same on a retry, so that a mailbox can tell it is the same letter.
        message["Message-ID"] = f"<{sha256(repr(letter).encode()).hexdigest()[:32]}@{self.sender.rpartition('@')[2]}>"
        message.set_content(letter.text, cte="quoted-printable")
        message.add_alternative(letter.html, subtype="html", cte="quoted-printable")
        with self.session() as server:
            server.send_message(message)

    @contextmanager
    def session(self) -> Iterator[smtplib.SMTP]:
        where = f"The mail server {self.host}:{self.port}"
        try:
            with closing(self._connect()) as server:
                if self.security == "starttls":
                    server.starttls(context=ssl.create_default_context())
                if self.username:
                    server.login(self.username, self.password)
                yield server
                with suppress(OSError):  # the letter is accepted, whatever happens now
                    server.quit()
        except smtplib.SMTPAuthenticationError:
            raise MailError(f"{where} refused the login of {self.username}. Many need an 'app password'.") from None
        except smtplib.SMTPNotSupportedError as error:
            cure = "try 'security: tls'" if "STARTTLS" in str(error) else "remove mail's username and password"
            raise MailError(f"{where} says: {error} In the config, {cure}.") from None
        except UnicodeEncodeError:
            raise MailError(f"{where} needs a username and a password without accents or ñ.") from None
        except OSError as error:
            raise MailError(f"{where} failed: {error}. Check mail's host, port and security in the config.") from None

    def _connect(self) -> smtplib.SMTP:
        if self.security == "tls":
            return smtplib.SMTP_SSL(self.host, self.port, timeout=self.timeout, context=ssl.create_default_context())
        return smtplib.SMTP(self.host, self.port, timeout=self.timeout)
