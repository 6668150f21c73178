"""A verifier that follows docs/dice.md and imports nothing of the product's."""

import base64
import hashlib
import hmac
import re

from py_arkworks_bls12381 import GT, G1Point, G2Point, Scalar

DOMAIN = b"PBP-DICE-V1_BLS12381G1_XMD:SHA-256_SSWU_RO_"
GROUP_ORDER = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001


def to_bytes(text):
    return base64.b32decode(text.upper().ljust(-(-len(text) // 8) * 8, "="))


def to_text(point):
    return base64.b32encode(bytes(point.to_compressed_bytes())).decode().lower().strip("=")


def key_of(seed):
    secret = int.from_bytes(hashlib.sha512(b"pbp-dice-v1 key" + seed).digest(), "big") % GROUP_ORDER
    return to_text(G2Point() * Scalar(secret))


def is_valid(key, cause, proof):
    public, signature = G2Point.from_compressed_bytes(to_bytes(key)), G1Point.from_compressed_bytes(to_bytes(proof))
    point = G1Point.hash_to_curve(b"pbp-dice-v1|" + cause.encode(), DOMAIN)
    well_formed = public != G2Point.identity() and to_text(signature) == proof
    return well_formed and GT.pairing(signature, G2Point()) == GT.pairing(point, public)


def face(proof, k, sides, i, attempt=0):
    digest = hmac.new(to_bytes(proof), b"%d|%d|%d|%d" % (k, sides, i, attempt), hashlib.sha256).digest()
    value = int.from_bytes(digest[:4], "big")
    return face(proof, k, sides, i, attempt + 1) if value >= 2**32 - 2**32 % sides else value % sides + 1


def verify(text):
    """The faces of each public roll in the text of the bot's posts, by number. It asserts what the page requires."""
    key, proven, hidden, causes = None, {}, {}, set()
    for line in map(str.strip, text.splitlines()):
        if line.startswith("pbp-dice-v1 key "):
            key = line.split()[2]
        elif found := re.fullmatch(r"(\S+\.h\d+) #(\d+)", line):
            hidden[int(found[2])] = found[1]
        elif found := re.fullmatch(r"(\S+)((?: #\d+=\d+:\d+d\d+)+) (\w{77})", line):
            cause, rolls, proof = found.groups()
            assert is_valid(key, cause, proof), "proof"
            assert cause not in causes, "cause twice"
            causes.add(cause)
            for roll in rolls.split():
                number, k, count, sides = map(int, re.findall(r"\d+", roll))
                assert number not in proven, "number twice"
                assert hidden.get(number, cause) == cause, "number twice"
                proven[number] = (count, sides, sorted(face(proof, k, sides, i) for i in range(count)))
    lines = re.findall(r"#(\d+) (?:[^#:\n]* )?(\d+)d(\d+): ([\d ]+) →", text)
    shown = {int(n): (int(count), int(sides), sorted(map(int, faces.split()))) for n, count, sides, faces in lines}
    assert shown == proven, "faces"
    numbers = sorted({*proven, *hidden})
    assert numbers == list(range(1, len(numbers) + 1)), "gap"
    return {number: faces for number, (_, _, faces) in proven.items()}
