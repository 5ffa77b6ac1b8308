errbookShard(["catalogproblem","historyproblem","explainproblem","rewriteproblem","authentication","consoleproblem","handshakeerror","datasetversion"]);
