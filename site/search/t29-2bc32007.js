errbookShard(["inputproblem","linksproblem","proseproblem","serveproblem","asynchronous","commoncauses","errclosesent","errreadlimit","sqlexception","timeouterror","errormessage","setreadlimit"]);
