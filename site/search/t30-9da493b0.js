errbookShard(["configproblem","configuration","outputproblem","searchproblem","proxyleaktask","threadproblem","getconnection"]);
