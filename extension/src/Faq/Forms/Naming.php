<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Title\MalformedTitleException;
use MediaWiki\Title\Title;
use MediaWiki\Title\TitleParser;
use StatusValue;
use Wikimedia\Rdbms\IConnectionProvider;

/** Finds titles for new contributions. */
class Naming {

	/** Leaves room in a title for " (elaboration 123)" in any language. */
	private const STEM_BYTES = 200;
	private const TRIED_AT_ONCE = 25;
	private const LOOKALIKES = [
		'#' => '＃', '<' => '＜', '>' => '＞', '[' => '［', ']' => '］', '|' => '｜', '{' => '｛', '}' => '｝',
		'~~~' => '～～～',
	];

	public function __construct(
		private readonly TitleParser $parser,
		private readonly IConnectionProvider $databases
	) {
	}

	/** @return StatusValue With the title, in which what MediaWiki forbids has given way to full-width forms */
	public function question( string $question ): StatusValue {
		$text = preg_replace(
			[ '/\s+/u', '/%(?=[0-9A-F]{2})/i', '/&(?=[\w\x80-\xff＃]+;)/', '/^question ?: ?/i' ],
			[ ' ', '％', '＆', '' ],
			strtr( trim( $question ), self::LOOKALIKES )
		);
		try {
			return StatusValue::newGood( Title::newFromLinkTarget( $this->parser->parseTitle( "Question:$text" ) ) );
		} catch ( MalformedTitleException $problem ) {
			$tooLong = $problem->getErrorMessage() === 'title-invalid-too-long';
			return StatusValue::newFatal( $tooLong ? 'footpath-ask-too-long' : 'footpath-ask-bad-title' );
		}
	}

	/** The thread's title with a number that no page has or had. */
	public function response( int $namespace, Title $thread, Kind $kind ): Title {
		for ( $first = 1, $free = []; !$free; $first += self::TRIED_AT_ONCE ) {
			$keys = array_map(
				fn ( int $number ) => $this->numbered( $namespace, $thread, $kind, $number )->getDBkey(),
				range( $first, $first + self::TRIED_AT_ONCE - 1 )
			);
			$free = array_diff( $keys, $this->taken( $namespace, $keys ) );
		}
		return Title::makeTitle( $namespace, reset( $free ) );
	}

	public function numbered( int $namespace, Title $thread, Kind $kind, int $number ): Title {
		$stem = rtrim( mb_strcut( $thread->getText(), 0, self::STEM_BYTES ) );
		$suffix = wfMessage( "footpath-answer-suffix-$kind->value", $number )->inContentLanguage()->text();
		// The message is the wiki's to change, and may have lost its number.
		$title = str_contains( $suffix, "$number" ) ? Title::makeTitleSafe( $namespace, "$stem $suffix" ) : null;
		return $title ?? Title::makeTitle( $namespace, "$stem ($number)" );
	}

	/**
	 * @param string[] $keys
	 * @return string[]
	 */
	private function taken( int $namespace, array $keys ): array {
		$db = $this->databases->getPrimaryDatabase();
		$anywhere = $db->newUnionQueryBuilder();
		foreach ( [ 'page' => 'page', 'archive' => 'ar' ] as $table => $prefix ) {
			$anywhere->add( $db->newSelectQueryBuilder()
				->select( [ 'title' => "{$prefix}_title" ] )
				->from( $table )
				->where( [ "{$prefix}_namespace" => $namespace, "{$prefix}_title" => $keys ] ) );
		}
		return $anywhere->caller( __METHOD__ )->fetchFieldValues();
	}
}
