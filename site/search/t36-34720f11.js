errbookShard(["encodingproblem","jsonioexception","missinggreenlet","sourcecodestart"]);
