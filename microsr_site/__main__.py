from microsr_site.cli import main

main()
