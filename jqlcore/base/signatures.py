"""The bytes with which each kind of file begins."""

JQL_SIGNATURE = b"QQGame JQL File\0"
JGS_SIGNATURE = b"QQGame JQS\0"
