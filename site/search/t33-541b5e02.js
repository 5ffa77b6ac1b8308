errbookShard(["catalogueproblem","hikaridatasource","reflectionhelper","contentchangedat"]);
