import sys

from jqlcore.cli import main

sys.exit(main())
