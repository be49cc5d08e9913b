"""Running programs as jobs: on the threads of one long-lived engine, or on a cluster."""
