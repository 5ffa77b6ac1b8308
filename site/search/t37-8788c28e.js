errbookShard(["pendingrollbackerror"]);
