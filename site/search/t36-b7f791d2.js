errbookShard(["encodingproblem","jsonioexception","missinggreenlet","sourcecodestart","troubleshooting"]);
