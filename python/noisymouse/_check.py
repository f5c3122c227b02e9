"""Verifying certificates."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from . import _core
from ._errors import CertificateError
from ._options import FilePath


@dataclass(frozen=True)
class Verdict:
    """What a certificate proves, or why it does not. True if it is valid."""

    valid: bool
    statement: str | None = None
    graph: str | None = None
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.valid


def check(certificate: FilePath | bytes) -> Verdict:
    """Verify the certificate in a file, or in these bytes, without the solver."""
    if isinstance(certificate, bytes):
        return Verdict(**json.loads(_core.check(certificate)))
    if not isinstance(certificate, str | os.PathLike):
        raise CertificateError(f"a certificate is a path or bytes, not a {type(certificate).__name__}")
    try:
        return check(Path(certificate).read_bytes())
    except (OSError, ValueError) as error:
        raise CertificateError(f"{certificate}: {error}") from None
