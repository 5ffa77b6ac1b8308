errbookShard(["jsonioexception","missinggreenlet","sourcecodestart"]);
