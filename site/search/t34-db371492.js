errbookShard(["configproblem","configuration","issuesproblem","outputproblem","searchproblem","proxyleaktask","threadproblem","updateproblem","getconnection"]);
