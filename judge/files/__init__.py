"""Bytes on disk: reading them in chunks, writing them safely, and unpacking them."""
