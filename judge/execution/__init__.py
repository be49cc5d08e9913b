"""Running programs as jobs: on threads here, or on a cluster."""
