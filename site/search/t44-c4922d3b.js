errbookShard(["connectiontimeoutmillis"]);
