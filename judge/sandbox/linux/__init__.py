"""The Linux sandbox: Landlock for files, seccomp for all else."""
