"""One loader per source of problems, each giving a `Problem`. Starts no process."""
