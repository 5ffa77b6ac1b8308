errbookShard(["catalogproblem","historyproblem","rewriteproblem","authentication","consoleproblem","handshakeerror","datasetversion"]);
