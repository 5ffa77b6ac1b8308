errbookShard(["credentialproblem","definitionproblem","connectiontimeout"]);
