"""From files, folders and zips to a `Program` or a `Submission`. Starts no process."""
