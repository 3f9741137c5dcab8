"""The certificate without which a phone's browser won't lend its camera or microphone. It is made here, and kept."""

import datetime
import ipaddress
import ssl
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from assistant.errors import GofishError
from assistant.files import write_whole

# Apple refuses one that lasts more than 825 days.
LIFE, MARGIN = datetime.timedelta(days=820), datetime.timedelta(days=2)


def kept_certificate(path: Path, addresses: Sequence[str]) -> Path:
    """With its key, in one file. A new one means a new warning, so only one that is damaged or old is replaced."""
    with suppress(OSError, ValueError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")
        if x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > _now() + MARGIN:
            return path
    try:
        write_whole(path, _new_certificate(addresses))
    except OSError as error:
        raise GofishError(
            f"Phones can't join, since {path} can't be written: {error.strerror}. Free some space."
        ) from error
    return path


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def _new_certificate(addresses: Sequence[str]) -> bytes:
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=gofish")
    names = [x509.DNSName("localhost"), *(x509.IPAddress(ipaddress.ip_address(each)) for each in addresses)]
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), _now() - MARGIN, _now() + LIFE
        )
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, unlocked = serialization.Encoding.PEM, serialization.NoEncryption()
    return certificate.public_bytes(pem) + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, unlocked)
