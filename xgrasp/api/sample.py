"""The built-in sample, which the real pipeline builds into the user's cache on first use."""

import zlib
from contextlib import suppress
from pathlib import Path

from xgrasp import __version__
from xgrasp.build.runtime.progress import Progress
from xgrasp.errors import ModelError
from xgrasp.resources import cache_folder, shipped
from xgrasp.store.manifest import FORMAT_VERSION
from xgrasp.store.snapshot import Snapshot


def sample_model(progress: Progress) -> Path:
    """Return the sample's folder, building it if it is missing or damaged."""
    corpus = shipped("corpora") / "sample.zh-en.tsv"
    checksum = zlib.crc32(corpus.read_bytes())
    folder = cache_folder() / f"sample-{__version__}-{FORMAT_VERSION}-{checksum:08x}"
    with suppress(ModelError):
        return Snapshot(folder).path

    from xgrasp.build.align import BitextFiles, build_bitext
    from xgrasp.build.runtime.job import BuildOptions

    progress.notice("Building the built-in sample and compiling kernels; this is done only once.")
    try:
        build_bitext(BitextFiles([corpus]), [], BuildOptions(folder, force=True))
    except (OSError, ModelError) as error:
        # The build's own error would point to -o, which a query does not have.
        refusal = error if isinstance(error, OSError) else error.__cause__
        if not isinstance(refusal, OSError):
            raise
        raise ModelError(
            "sample-not-writable",
            "cannot write the sample to {folder} ({cause}); set XGRASP_CACHE to a writable folder",
            folder=str(folder),
            cause=refusal.strerror,
        ) from error
    return folder
