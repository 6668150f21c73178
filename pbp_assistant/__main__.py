from pbp_assistant.cli import main

main()
