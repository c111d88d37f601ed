"""The self-signed certificate of the camera link: browsers give a camera only to pages that came over HTTPS."""

import ssl
import tempfile
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

LIFETIME = timedelta(days=397)  # Apple's devices refuse certificates that last much longer.
RENEWAL = timedelta(days=7)


def kept_or_new(pem: str, addresses: list[str]) -> str:
    """A certificate with its key. The old one is kept while it lasts, as each new one brings a new warning."""
    try:
        certificate = x509.load_pem_x509_certificate(pem.encode())
        key = serialization.load_pem_private_key(pem.encode(), None)
    except (ValueError, TypeError):
        return _made(addresses)
    lasts = certificate.not_valid_before_utc < datetime.now(UTC) < certificate.not_valid_after_utc - RENEWAL
    return pem if lasts and key.public_key() == certificate.public_key() else _made(addresses)


def server_context(pem: str) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:  # The standard library reads certificates only from files.
        path = Path(folder) / "certificate.pem"
        path.write_text(pem, encoding="ascii")
        context.load_cert_chain(path)
    return context


def _made(addresses: list[str]) -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Clay Master")])
    yesterday = datetime.now(UTC) - timedelta(days=1)  # A phone's clock may be behind.
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(yesterday)
        .not_valid_after(yesterday + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(map(_alternative_name, addresses)), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (certificate.public_bytes(pem) + private).decode()


def _alternative_name(address: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(address.strip("[]")))
    except ValueError:
        return x509.DNSName(address)
