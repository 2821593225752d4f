from ._tools.cli.main import main

raise SystemExit(main())
