"""The scheme pbp-dice-v1, as docs/dice.md states it. Published rolls depend on every byte here."""

import base64
import hashlib
import hmac
from functools import lru_cache
from itertools import count as attempts

from py_arkworks_bls12381 import GT, G1Point, G2Point, Scalar

SCHEME = "pbp-dice-v1"
PROOF_LENGTH = 77
KEY_LENGTH = 154
_DOMAIN = b"PBP-DICE-V1_BLS12381G1_XMD:SHA-256_SSWU_RO_"


class SeededDice:
    """Dice whose faces follow from a secret seed and a cause's name, and can be checked with the public key."""

    def __init__(self, seed: bytes) -> None:
        self._secret = Scalar.from_be_bytes_mod_order(hashlib.sha512(f"{SCHEME} key".encode() + seed).digest())
        self.public_key = _encode(G2Point() * self._secret)

    def prove(self, cause: str) -> str:
        """Return the proof of a cause: its BLS signature, from which its faces are derived."""
        return _encode(_point_of(cause) * self._secret)

    def throw(self, cause: str, index: int, count: int, sides: int, by: str) -> tuple[tuple[int, ...], str]:
        """The faces of a cause's roll number `index`, and their proof. Who rolls makes no difference."""
        proof = self.prove(cause)
        return faces_of(proof, index, count, sides), proof


def faces_of(proof: str, index: int, count: int, sides: int) -> tuple[int, ...]:
    """Derive from a cause's proof the faces of its roll number `index`."""
    key = _decode(proof)
    unbiased = 2**32 - 2**32 % sides

    def face(die: int) -> int:
        digests = (hmac.digest(key, f"{index}|{sides}|{die}|{attempt}".encode(), "sha256") for attempt in attempts())
        values = (int.from_bytes(digest[:4], "big") for digest in digests)
        return next(value for value in values if value < unbiased) % sides + 1

    return tuple(face(die) for die in range(count))


def is_valid(public_key: str, cause: str, proof: str) -> bool:
    """Whether `proof` is the signature of `cause` under the key."""
    try:
        key = G2Point.from_compressed_bytes(_decode(public_key))
        signature = G1Point.from_compressed_bytes(_decode(proof))
    except ValueError:
        return False
    # The identity key would accept one proof for every cause, and a second spelling would give other faces.
    if key == G2Point.identity() or _encode(signature) != proof:
        return False
    return bool(GT.pairing_check([signature, -_point_of(cause)], [G2Point(), key]))


def is_a_point(code: str) -> bool:
    """Whether a proof or a key is well formed. One with a wrong letter all but never is."""
    try:
        point = (G1Point if len(code) == PROOF_LENGTH else G2Point).from_compressed_bytes(_decode(code))
    except ValueError:
        return False
    return _encode(point) == code


def negated(code: str) -> str:
    """The well-formed proof or key that differs from this one in its sign, which is in the first letter."""
    first, *rest = _decode(code)
    return _base32(bytes([first ^ 0x20, *rest]))


@lru_cache(maxsize=16)
def _point_of(cause: str) -> G1Point:
    return G1Point.hash_to_curve(f"{SCHEME}|{cause}".encode("ascii"), _DOMAIN)


def _encode(point: G1Point | G2Point) -> str:
    return _base32(bytes(point.to_compressed_bytes()))


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def _decode(text: str) -> bytes:
    return base64.b32decode(text.upper() + "=" * (-len(text) % 8))
