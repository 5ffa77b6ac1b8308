errbookShard(["configproblem","configuration","outputproblem","issuesproblem","searchproblem","proxyleaktask","threadproblem","updateproblem","getconnection"]);
