# The OpenSSH of the tests. It is apart from the build environment, so that ./dev run uses the system's own.
channels: [conda-forge]
dependencies:
  - openssh
