errbookShard(["connectiontimeout"]);
