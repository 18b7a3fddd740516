<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Notices;

/** What a notice has to say, in ids. Its public properties are named as in the protocol, and stored so. */
interface News {

	/** @return int[] */
	public function pageIds(): array;

	/** @return int[] */
	public function revisionIds(): array;

	/** @return ?Letter Null if the recipient may see nothing of it */
	public function letter( Recipient $recipient, int $minReaders ): ?Letter;
}
