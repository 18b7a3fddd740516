<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Archive;

use MediaWiki\Extension\Footpath\Faq\Forms\Naming;
use MediaWiki\Extension\Footpath\Faq\Kind;
use MediaWiki\Title\Title;
use Wikimedia\Rdbms\IConnectionProvider;

/** Finds titles that no page has, had, is barred from, or is about to get. */
class Titles {

	private const QUESTION_BYTES = 230;
	private const TABLES = [ 'page' => 'page', 'archive' => 'ar', 'protected_titles' => 'pt' ];

	/** @var array<string,int> The last number given in each series */
	private array $numbers = [];

	public function __construct(
		private readonly IConnectionProvider $databases,
		private readonly Ledger $ledger,
		private readonly Naming $naming,
		private readonly int $answerNamespace
	) {
	}

	public function question( string $wording ): Title {
		// The second try is shorter because a full-width form takes three bytes.
		$stem = $this->spell( mb_strcut( $wording, 0, self::QUESTION_BYTES ) )
			?? $this->spell( mb_strcut( strtr( $wording, ':/', '  ' ), 0, intdiv( self::QUESTION_BYTES, 3 ) ) )
			?? $this->spell( wfMessage( 'footpath-import-untitled' )->inContentLanguage()->text() );
		$text = rtrim( mb_strcut( $stem->getText(), 0, self::QUESTION_BYTES ) );
		return $this->firstFree(
			$text,
			static fn ( int $number ) =>
				Title::makeTitle( $stem->getNamespace(), $number > 1 ? "$text ($number)" : $text )
		);
	}

	/** For a forgotten person's question, whose own title may tell of them. */
	public function neutral(): Title {
		return $this->question( wfMessage( 'footpath-import-removed-title' )->inContentLanguage()->text() );
	}

	public function response( Title $question, Kind $kind ): Title {
		return $this->firstFree(
			"$kind->value|{$question->getText()}",
			fn ( int $number ) => $this->naming->numbered( $this->answerNamespace, $question, $kind, $number )
		);
	}

	public function category( string $tag ): ?Title {
		$spelt = $this->spell( $tag );
		return $spelt ? Title::makeTitleSafe( NS_CATEGORY, $spelt->getText() ) : null;
	}

	public function isTaken( Title $title ): bool {
		$db = $this->databases->getPrimaryDatabase();
		$anywhere = $db->newUnionQueryBuilder();
		foreach ( self::TABLES as $table => $prefix ) {
			$anywhere->add( $db->newSelectQueryBuilder()
				->select( "{$prefix}_namespace" )
				->from( $table )
				->where( [ "{$prefix}_namespace" => $title->getNamespace() ] )
				->andWhere( [ "{$prefix}_title" => $title->getDBkey() ] ) );
		}
		return (bool)$anywhere->caller( __METHOD__ )->fetchRow();
	}

	private function spell( string $wording ): ?Title {
		return $this->naming->question( $wording )->getValue();
	}

	/** @param callable(int):Title $numbered */
	private function firstFree( string $series, callable $numbered ): Title {
		$this->numbers[$series] ??= 0;
		do {
			$title = $numbered( ++$this->numbers[$series] );
		} while ( $this->ledger->reserves( $title ) || $this->isTaken( $title ) );
		return $title;
	}
}
