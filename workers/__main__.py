from workers.cli.main import main

main(prog_name="velodrome")
