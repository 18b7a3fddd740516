<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Forms;

use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Title\MalformedTitleException;
use MediaWiki\Title\Title;
use MediaWiki\Title\TitleParser;
use StatusValue;
use Wikimedia\Rdbms\IConnectionProvider;
use Wikimedia\Rdbms\IExpression;
use Wikimedia\Rdbms\LikeValue;

/** Finds titles for new contributions. */
class Naming {

	/** Leaves room in a title for " (elaboration 123)" in any language. */
	private const STEM_BYTES = 200;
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
		$taken = $this->titlesFrom( $namespace, strtr( self::stem( $thread ), ' ', '_' ) );
		$number = 0;
		do {
			$title = $this->numbered( $namespace, $thread, $kind, ++$number );
		} while ( isset( $taken[$title->getDBkey()] ) );
		return $title;
	}

	public function numbered( int $namespace, Title $thread, Kind $kind, int $number ): Title {
		$stem = self::stem( $thread );
		$suffix = wfMessage( "footpath-answer-suffix-$kind->value", $number )->inContentLanguage()->text();
		// The message is the wiki's to change, and may have lost its number.
		$title = str_contains( $suffix, "$number" ) ? Title::makeTitleSafe( $namespace, "$stem $suffix" ) : null;
		return $title ?? Title::makeTitle( $namespace, "$stem ($number)" );
	}

	private static function stem( Title $thread ): string {
		return rtrim( mb_strcut( $thread->getText(), 0, self::STEM_BYTES ) );
	}

	/** @return array<string,int> */
	private function titlesFrom( int $namespace, string $start ): array {
		$db = $this->databases->getPrimaryDatabase();
		$pattern = new LikeValue( $start, $db->anyString() );
		$titles = [];
		foreach ( [ 'page' => 'page', 'archive' => 'ar' ] as $table => $prefix ) {
			$titles += array_flip( $db->newSelectQueryBuilder()
				->select( "{$prefix}_title" )
				->distinct()
				->from( $table )
				->where( [ "{$prefix}_namespace" => $namespace ] )
				->andWhere( $db->expr( "{$prefix}_title", IExpression::LIKE, $pattern ) )
				->caller( __METHOD__ )->fetchFieldValues() );
		}
		return $titles;
	}
}
