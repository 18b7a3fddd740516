<?php

declare( strict_types=1 );

namespace MediaWiki\Extension\Footpath\Faq\Index;

use stdClass;
use Wikimedia\Rdbms\IReadableDatabase;

/** Where references lead at one moment. A page is read once, however many name it. */
class Destinations {

	private const MAX_REDIRECTS = 5;

	/** @var array<int,stdClass> */
	private readonly array $byId;
	/** @var array<string,stdClass[]> */
	private array $byTitle = [];

	/** @param array<int|string> $pageIds All that `withId` will be asked for */
	public function __construct( private readonly IReadableDatabase $db, array $pageIds ) {
		$pageIds = array_values( array_unique( array_filter( $pageIds ) ) );
		$this->byId = $pageIds ? array_column( $this->read( [ 'page_id' => $pageIds ] ), null, 'page_id' ) : [];
	}

	public function withId( int $pageId ): ?stdClass {
		return $this->byId[$pageId] ?? null;
	}

	public function titled( int $namespace, string $key ): ?stdClass {
		$this->byTitle["$namespace:$key"] ??= $this->read( [ 'page_namespace' => $namespace, 'page_title' => $key ] );
		return $this->byTitle["$namespace:$key"][0] ?? null;
	}

	public function follow( ?stdClass $page ): ?stdClass {
		for ( $hops = 0; $page?->page_is_redirect; $hops++ ) {
			$page = $hops < self::MAX_REDIRECTS && $page->rd_title !== null && !$page->rd_interwiki
				? $this->titled( (int)$page->rd_namespace, $page->rd_title )
				: null;
		}
		return $page;
	}

	/** @return stdClass[] */
	private function read( array $conditions ): array {
		return iterator_to_array( $this->db->newSelectQueryBuilder()
			->select( [ 'page_id', 'page_namespace', 'page_is_redirect', 'rd_namespace', 'rd_title', 'rd_interwiki' ] )
			->from( 'page' )
			->leftJoin( 'redirect', null, 'rd_from = page_id' )
			->where( $conditions )
			->caller( __METHOD__ )->fetchResultSet(), false );
	}
}
