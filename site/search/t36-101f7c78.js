errbookShard(["jsonsyntaxexception"]);
